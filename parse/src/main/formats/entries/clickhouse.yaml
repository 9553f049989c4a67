name: clickhouse
title: ClickHouse
source: https://github.com/ClickHouse/ClickHouse/blob/master/src/Loggers/OwnPatternFormatter.cpp
pattern: '%{time:%Y.%m.%d %T.%f} [ %{thread:[0-9]} ] {%[%{query_id:word}%]} <%{level}> %{logger:text}: %{message}'
levels: {Test: trace}
samples:
  - line: '2024.05.12 14:22:01.123456 [ 48 ] {} <Information> Application: Ready for connections'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Ready for connections, fields: {thread: 48, logger: Application}}
  - line: '2024.05.12 14:22:01.123456 [ 731 ] {7c1e-44} <Error> executeQuery: Code: 60. Unknown table'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: 'Code: 60. Unknown table', fields: {query_id: '7c1e-44'}}
