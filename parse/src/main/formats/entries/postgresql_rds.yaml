name: postgresql_rds
title: PostgreSQL on Amazon RDS
source: https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_LogAccess.Concepts.PostgreSQL.html
# DETAIL, HINT and the like are parts of the entry before them, so their label is kept as `part`.
pattern:
  - '%{time:%F %T %Z}:%[%{remote:[^( @]}(%{remote_port:[0-9]})%]%[[local]%]:%[[unknown]%]%[%{user:[^@ ]}%]@%[[unknown]%]%[%{database:[^: ]}%]:[%{pid:[0-9]}]:%{level:DEBUG|LOG|INFO|NOTICE|WARNING|ERROR|FATAL|PANIC}: %{message}'
  - '%{time:%F %T %Z}:%[%{remote:[^( @]}(%{remote_port:[0-9]})%]%[[local]%]:%[[unknown]%]%[%{user:[^@ ]}%]@%[[unknown]%]%[%{database:[^: ]}%]:[%{pid:[0-9]}]:%{part:DETAIL|HINT|QUERY|CONTEXT|LOCATION|STATEMENT|BACKTRACE}: %{message}'
levels: {LOG: info}
default_level: info
samples:
  - line: '2024-05-12 14:22:01 UTC:192.0.2.1(50412):shop@orders:[813]:ERROR:  deadlock detected'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: deadlock detected, user: shop, fields: {remote: '192.0.2.1', pid: 813}}
  - line: '2024-05-12 14:22:01 UTC::@:[390]:LOG:  checkpoint starting: time'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: 'checkpoint starting: time', user: null}
