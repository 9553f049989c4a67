name: fail2ban
title: Fail2ban
source: https://github.com/fail2ban/fail2ban/blob/master/fail2ban/server/server.py
pattern: '%[%{time} %]%{logger:fail2ban.actions|fail2ban.action|fail2ban.filter|fail2ban.filtersystemd|fail2ban.jail|fail2ban.server|fail2ban.observer|fail2ban.database|fail2ban.utils|fail2ban.transmitter}%[ %][%{pid:[0-9]}]: %{level} %[[%{jail}] %]%{message}'
samples:
  - line: '2024-05-12 14:22:01,123 fail2ban.actions        [812]: NOTICE  [sshd] Ban 192.0.2.1'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Ban 192.0.2.1, fields: {jail: sshd, pid: 812}}
  - line: '2024-05-12 14:22:01,123 fail2ban.server         [812]: ERROR   Failed to start'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Failed to start}
