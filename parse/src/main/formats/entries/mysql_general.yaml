name: mysql_general
title: The general query log of MySQL and MariaDB
source: https://dev.mysql.com/doc/refman/8.0/en/query-log.html
pattern:
  - '%{time:%FT%T.%f%z}\t%[ %]%{thread:[0-9]} %{command:Connect|Query|Quit|Init DB|Prepare|Execute|Close stmt|Reset stmt|Field List|Statistics|Change user|Binlog Dump|Binlog Dump GTID|Refresh} %{message}'
  - '%{time:%y%m%d %T}\t%[ %]%{thread:[0-9]} %{command:Connect|Query|Quit|Init DB|Prepare|Execute|Close stmt|Reset stmt|Field List|Statistics|Change user|Binlog Dump|Binlog Dump GTID|Refresh} %{message}'
samples:
  - line: "2024-05-12T14:22:01.123456Z\t   12 Query\tSELECT 1"
    row: {timestamp: '2024-05-12T14:22:01Z', message: SELECT 1, fields: {thread: 12, command: Query}}
  - line: "240512 14:22:01\t    7 Init DB\torders"
    row: {timestamp: '2024-05-12T14:22:01Z', message: orders, fields: {command: Init DB}}
