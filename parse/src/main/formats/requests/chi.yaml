name: chi
title: chi's logger
source: https://github.com/go-chi/chi/blob/master/middleware/logger.go
among_entries: true
pattern: '%{time:%Y/%m/%d %H:%M:%S} %[[%{request_id}] %]"%{request}" from %{ip} - %{status} %{bytes}B in %{duration}'
samples:
  - line: '2024/05/12 14:22:01 "GET http://example.com/docs?page=2 HTTP/1.1" from 192.0.2.1:51234 - 200 5123B in 12ms'
    row: {timestamp: '2024-05-12T14:22:01Z', ip: 192.0.2.1, host: example.com, method: GET, path: /docs, query: page=2, protocol: HTTP/1.1, status: 200, bytes: 5123, duration_ms: 12}
  - line: '2024/05/12 14:22:01 [web1/Xk2pQ9aLmN-000042] "POST https://example.com/cart HTTP/2.0" from [2001:db8::7]:51234 - 000 0B in 41.5µs'
    row: {ip: '2001:db8::7', status: null, fields: {request_id: web1/Xk2pQ9aLmN-000042}}
