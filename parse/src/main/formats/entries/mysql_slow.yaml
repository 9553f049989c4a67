name: mysql_slow
title: The slow query log of MySQL and MariaDB
source: https://dev.mysql.com/doc/refman/8.0/en/slow-query-log.html
pattern:
  - '# Time: %{time:%y%m%d %T} %{message}'
  - '# Time: %{time} %{message}'
samples:
  - line: '# Time: 2024-05-12T14:22:01.250000Z'
    row: {timestamp: '2024-05-12T14:22:01Z', nanos: 250000000}
  - line: '# Time: 240512 14:22:01'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: null}
