name: common
title: Apache and NCSA common
source: https://httpd.apache.org/docs/2.4/logs.html
layout: '$remote_addr $ident $remote_user [$time_local] "$request" $status $body_bytes_sent'
samples:
  - line: '192.0.2.1 - - [12/May/2024:14:22:01 +0000] "GET /docs?page=2 HTTP/1.1" 200 5123'
    row: {ip: 192.0.2.1, timestamp: '2024-05-12T14:22:01Z', method: GET, path: /docs, query: page=2, status: 200, bytes: 5123}
