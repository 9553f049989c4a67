name: postgresql_json
title: PostgreSQL's jsonlog
source: https://www.postgresql.org/docs/current/runtime-config-logging.html
json: {time: timestamp, level: error_severity, message: message, user: user, ip: remote_host}
requires: [error_severity, session_id]
levels: {LOG: info}
samples:
  - line: '{"timestamp":"2024-05-12 14:22:01.123 UTC","user":"shop","dbname":"orders","pid":813,"remote_host":"192.0.2.1","session_id":"6640d089.32d","error_severity":"ERROR","message":"deadlock detected"}'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: deadlock detected, user: shop, ip: '192.0.2.1'}
  - line: '{"timestamp":"2024-05-12 14:22:01.123 UTC","pid":390,"session_id":"6640d089.186","error_severity":"LOG","message":"checkpoint starting: time"}'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: 'checkpoint starting: time'}
