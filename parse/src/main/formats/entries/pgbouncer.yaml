name: pgbouncer
title: PgBouncer
source: https://github.com/libusual/libusual/blob/master/usual/logging.c
pattern: '%{time:%F %T.%f %Z} [%{pid:[0-9]}] %{level:NOISE|DEBUG|LOG|WARNING|ERROR|FATAL} %[%{side:C|S}-0x%{connection:[0-9a-f]}: %]%{message}'
levels: {LOG: info, NOISE: debug}
samples:
  - line: '2024-05-12 14:22:01.123 UTC [7] LOG C-0x55d0c8a1: orders/shop@192.0.2.1:50412 login attempt'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: 'orders/shop@192.0.2.1:50412 login attempt', fields: {pid: 7, side: C}}
  - line: '2024-05-12 14:22:01.123 UTC [7] WARNING DNS lookup failed'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: warn, message: DNS lookup failed}
