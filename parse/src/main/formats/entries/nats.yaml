name: nats
title: The NATS server
source: https://github.com/nats-io/nats-server/blob/main/logger/log.go
pattern: '[%{pid:[0-9]}] %{time:%Y/%m/%d %T.%f} [%{level:TRC|DBG|INF|WRN|ERR|FTL}] %{message}'
samples:
  - line: '[1] 2024/05/12 14:22:01.123456 [INF] Server is ready'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Server is ready, fields: {pid: 1}}
  - line: '[1] 2024/05/12 14:22:01.123456 [ERR] Authentication error'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Authentication error}
