name: celery
title: Celery
source: https://docs.celeryq.dev/en/stable/userguide/configuration.html#worker-log-format
pattern: '[%{time:%F %T,%f}: %{level:DEBUG|INFO|WARNING|ERROR|CRITICAL}/%{process:[A-Za-z0-9_:-]}] %[%{task:[A-Za-z0-9_.]}[%{task_id:[0-9a-f-]}]: %]%{message}'
samples:
  - line: '[2024-05-12 14:22:01,123: INFO/MainProcess] Connected to the broker'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Connected to the broker, fields: {process: MainProcess}}
  - line: '[2024-05-12 14:22:01,123: ERROR/ForkPoolWorker-2] shop.pay[7c1e44aa-01]: Payment failed'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Payment failed, fields: {task: shop.pay}}
