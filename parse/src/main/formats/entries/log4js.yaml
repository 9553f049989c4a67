name: log4js
title: log4js
source: https://log4js-node.github.io/log4js-node/layouts.html
pattern: '[%{time:%FT%T.%f}] [%{level:TRACE|DEBUG|INFO|WARN|ERROR|FATAL}] %{logger:[A-Za-z0-9_./-]} - %{message}'
samples:
  - line: '[2024-05-12T14:22:01.123] [INFO] default - Started'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Started, fields: {logger: default}}
  - line: '[2024-05-12T14:22:01.123] [ERROR] shop.cart - Payment failed'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Payment failed}
