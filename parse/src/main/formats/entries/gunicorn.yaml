name: gunicorn
title: Gunicorn's error log
source: https://github.com/benoitc/gunicorn/blob/master/gunicorn/glogging.py
pattern: '[%{time:%F %T %z}] [%{pid:[0-9]}] [%{level:DEBUG|INFO|WARNING|ERROR|CRITICAL}] %{message}'
samples:
  - line: '[2024-05-12 14:22:01 +0000] [7] [INFO] Booting worker with pid: 7'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: 'Booting worker with pid: 7', fields: {pid: 7}}
  - line: '[2024-05-12 16:22:01 +0200] [1] [CRITICAL] WORKER TIMEOUT (pid:7)'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: fatal, message: 'WORKER TIMEOUT (pid:7)'}
