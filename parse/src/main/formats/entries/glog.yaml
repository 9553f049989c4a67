name: glog
title: glog, with the year
source: https://github.com/google/glog
pattern: '%{level:I|W|E|F}%{time:%Y%m%d %T.%f} %{thread:[0-9a-fx]} %{file:[A-Za-z0-9_./-]}:%{line:[0-9]}] %{message}'
levels: {I: info, W: warn, E: error, F: fatal}
samples:
  - line: 'I20240512 14:22:01.123456  4127 server.cc:81] Started'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Started, fields: {thread: 4127, file: server.cc}}
  - line: 'E20240512 14:22:01.123456 140213 cart.cc:12] Payment failed'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: Payment failed}
