name: log4j_json
title: Log4j 2's JsonLayout
source: https://logging.apache.org/log4j/2.x/manual/layouts.html
json: {time: instant.epochSecond, logger: loggerName}
requires: [loggerName, instant.epochSecond]
samples:
  - line: '{"instant":{"epochSecond":1715523721,"nanoOfSecond":0},"thread":"main","level":"INFO","loggerName":"com.example.Shop","message":"Started","endOfBatch":false}'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Started, fields: {logger: com.example.Shop}}
  - line: '{"thread":"pool-1","level":"ERROR","loggerName":"com.example.Cart","message":"Payment failed","instant":{"epochSecond":1715523721,"nanoOfSecond":5000}}'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Payment failed}
