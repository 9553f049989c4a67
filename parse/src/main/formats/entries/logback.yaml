name: logback
title: The default console of Logback and Log4j 2, which has no date
source: https://logback.qos.ch/manual/configuration.html
pattern: '%{time:%T.%f} [%{thread}] %{level:TRACE|DEBUG|INFO|WARN|ERROR|FATAL} %{logger:[A-Za-z0-9_.$]} -%[-%] %{message}'
samples:
  - line: '14:22:01.123 [main] INFO  com.example.Shop - Started'
    row: {timestamp: null, severity: info, message: Started, fields: {time: '14:22:01.123', thread: main, logger: com.example.Shop}}
  - line: '14:22:01.123 [pool-1-thread-2] ERROR com.example.Cart -- Payment failed'
    row: {timestamp: null, severity: error, message: Payment failed}
