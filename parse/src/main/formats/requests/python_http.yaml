name: python_http
title: Python's http.server, and Flask's development server
source: https://docs.python.org/3/library/http.server.html
among_entries: true
pattern: '%{ip} - - [%{time:%d/%b/%Y %H:%M:%S}] "%{request}" %{status} %{bytes}'
samples:
  - line: '192.0.2.1 - - [12/May/2024 14:22:01] "GET /docs?page=2 HTTP/1.1" 200 -'
    row: {timestamp: '2024-05-12T14:22:01Z', ip: 192.0.2.1, method: GET, path: /docs, query: page=2, protocol: HTTP/1.1, status: 200, bytes: null}
  - line: '2001:db8::7 - - [12/May/2024 14:22:01] "POST /cart HTTP/1.1" 501 357'
    row: {ip: '2001:db8::7', status: 501, bytes: 357}
