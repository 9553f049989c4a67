name: capnslog
title: etcd before 3.5, Rook and other users of capnslog
source: https://github.com/coreos/pkg/blob/main/capnslog/formatters.go
pattern: '%{time:%F %T.%f} %{level:C|E|W|N|I|D|T} | %[%{logger:[a-z0-9_/-]}: %]%{message}'
levels: {C: critical, E: error, W: warning, N: notice, I: info, D: debug, T: trace}
samples:
  - line: '2024-05-12 14:22:01.123456 W | etcdserver: read-only range request took too long'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: warn, message: read-only range request took too long, fields: {logger: etcdserver}}
  - line: '2024-05-12 14:22:01.123456 N | etcdserver/membership: set the cluster version'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: set the cluster version}
