name: rabbitmq
title: RabbitMQ
source: https://www.rabbitmq.com/docs/logging
pattern: '%{time} [%{level}] <%{erlang_pid:[0-9.]}> %{message}'
samples:
  - line: '2024-05-12 14:22:01.123456+00:00 [info] <0.812.0> accepting AMQP connection'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: accepting AMQP connection, fields: {erlang_pid: '0.812.0'}}
  - line: '2024-05-12 14:22:01.123 [warning] <0.77.0> memory alarm set'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: warn, message: memory alarm set}
