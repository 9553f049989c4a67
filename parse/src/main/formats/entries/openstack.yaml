name: openstack
title: OpenStack's oslo.log
source: https://docs.openstack.org/oslo.log/latest/configuration/index.html
pattern: '%{time:%F %T.%f} %{pid:[0-9]} %{level:TRACE|DEBUG|INFO|AUDIT|WARNING|ERROR|CRITICAL} %{logger:[A-Za-z0-9_.-]} [%{context}] %{message}'
levels: {AUDIT: info}
samples:
  - line: '2024-05-12 14:22:01.123 812 INFO nova.compute.manager [req-7c1e44aa - - - - -] Took 2.1 seconds to spawn'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Took 2.1 seconds to spawn, fields: {pid: 812, logger: nova.compute.manager}}
  - line: '2024-05-12 14:22:01.123 812 WARNING neutron.agent [-] Agent is down'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: warn, message: Agent is down, fields: {context: null}}
