name: pino_http
title: pino-http
source: https://github.com/pinojs/pino-http
among_entries: true
requires: [responseTime, req, res, req.method, req.url]
json:
  time: time
  ip: req.remoteAddress
  host: req.headers.host
  method: req.method
  url: req.url
  status: res.statusCode
  bytes: res.headers.content-length
  referrer: req.headers.referer
  user_agent: req.headers.user-agent
  forwarded_for: req.headers.x-forwarded-for
  duration_ms: responseTime
samples:
  - line: '{"level":30,"time":1715523721500,"pid":7,"hostname":"web1","req":{"id":1,"method":"GET","url":"/docs?page=2","headers":{"host":"example.com","user-agent":"curl/8.5.0"},"remoteAddress":"192.0.2.1","remotePort":51234},"res":{"statusCode":200,"headers":{"content-length":"5123"}},"responseTime":12,"msg":"request completed"}'
    row: {timestamp: '2024-05-12T14:22:01Z', ip: 192.0.2.1, host: example.com, method: GET, path: /docs, query: page=2, status: 200, bytes: 5123, user_agent: curl/8.5.0, duration_ms: 12, fields: {hostname: web1}}
  - line: '{"level":30,"time":1715523722000,"req":{"id":2,"method":"POST","url":"/cart","headers":{},"remoteAddress":"2001:db8::7"},"res":{"statusCode":null,"headers":{}},"responseTime":3000,"msg":"request aborted"}'
    row: {ip: '2001:db8::7', status: null, duration_ms: 3000}
