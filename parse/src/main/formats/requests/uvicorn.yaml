name: uvicorn
title: Uvicorn, as under FastAPI
source: https://github.com/encode/uvicorn/blob/master/uvicorn/config.py
among_entries: true
# An IPv6 client has its port after it without brackets, so it is no address and stays a field.
pattern:
  - '%{fields.level:DEBUG|INFO|WARNING|ERROR|CRITICAL}:%[uvicorn.access:%]%[ %]%{ip:[0-9.]}:%{remote_port:[0-9]} - "%{request}" %{status}%[ %{reason:[A-Za-z'' -]}%]'
  - '%{fields.level:DEBUG|INFO|WARNING|ERROR|CRITICAL}:%[uvicorn.access:%]%[ %]%{fields.client_addr:[0-9a-f:.]} - "%{request}" %{status}%[ %{reason:[A-Za-z'' -]}%]'
samples:
  - line: 'INFO:     192.0.2.1:51234 - "GET /docs?page=2 HTTP/1.1" 200 OK'
    row: {ip: 192.0.2.1, method: GET, path: /docs, query: page=2, protocol: HTTP/1.1, status: 200, timestamp: null, fields: {level: INFO, reason: OK}}
  - line: 'INFO:uvicorn.access:192.0.2.1:51234 - "POST /cart HTTP/1.1" 422'
    row: {ip: 192.0.2.1, status: 422}
  - line: 'INFO:     2001:db8::7:51234 - "GET /none HTTP/1.1" 404 Not Found'
    row: {status: 404, ip: null, fields: {client_addr: '2001:db8::7:51234'}}
