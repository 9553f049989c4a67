name: morgan
title: morgan's dev, tiny and short formats, for Express
source: https://expressjs.com/en/resources/middleware/morgan.html
among_entries: true
pattern:
  - '%{method} %{url} %{status} %{duration_ms:number} ms - %{bytes}'
  - '%{method} %{url} %{status} %{bytes} - %{duration_ms:number} ms'
  - '%{ip} %{user} %{method} %{url} %{protocol:HTTP/1.0|HTTP/1.1|HTTP/2.0} %{status} %{bytes} - %{duration_ms:number} ms'
samples:
  - line: 'GET /docs?page=2 200 12.000 ms - 5123'
    row: {method: GET, path: /docs, query: page=2, status: 200, bytes: 5123, duration_ms: 12, timestamp: null}
  - line: 'POST /cart 304 - - 0.500 ms'
    row: {status: 304, bytes: null, duration_ms: 0.5}
  - line: '2001:db8::7 - GET /docs HTTP/1.1 200 5123 - 12.000 ms'
    row: {method: GET, path: /docs, protocol: HTTP/1.1, status: 200, bytes: 5123, duration_ms: 12, ip: '2001:db8::7'}
