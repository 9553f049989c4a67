name: dmesg
title: dmesg -x, which names the levels
source: https://man7.org/linux/man-pages/man1/dmesg.1.html
pattern:
  - '%{facility:kern|user|daemon|syslog}%[ %]:%{level:emerg|alert|crit|err|warn|notice|info|debug}%[ %]: %[[%{time}] %]%[[%[ %]%{uptime_s:[0-9.]}] %]%{message}'
samples:
  - line: 'kern  :err   : [Sun May 12 14:22:01 2024] Out of memory: Killed process 812'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: 'Out of memory: Killed process 812', fields: {facility: kern}}
  - line: 'kern  :warn  : [   12.345678] eth0: link is down'
    row: {timestamp: null, severity: warn, message: 'eth0: link is down', fields: {uptime_s: '12.345678'}}
