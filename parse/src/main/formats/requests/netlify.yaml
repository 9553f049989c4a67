name: netlify
title: Netlify's traffic log drain
source: https://docs.netlify.com/manage/monitoring/log-drains
among_entries: true
requires: [log_type=traffic, deploy_id, status_code]
json:
  time: timestamp
  ip: client_ip
  method: method
  url: url
  status: status_code
  bytes: response_size
  referrer: referrer
  user_agent: user_agent
  duration_ms: duration
samples:
  - line: '{"log_type":"traffic","timestamp":"2024-05-12T14:22:01.500Z","deploy_id":"6640d0a1","client_ip":"192.0.2.1","method":"GET","url":"https://example.com/docs?page=2","status_code":200,"request_size":84,"response_size":5123,"duration":12,"referrer":"https://example.com/","user_agent":"curl/8.5.0"}'
    row: {timestamp: '2024-05-12T14:22:01Z', ip: 192.0.2.1, host: example.com, method: GET, path: /docs, query: page=2, status: 200, bytes: 5123, referrer: 'https://example.com/', user_agent: curl/8.5.0, duration_ms: 12}
  - line: '{"log_type":"traffic","timestamp":"2024-05-12T14:22:02Z","deploy_id":"6640d0a1","method":"GET","url":"/none","status_code":404,"response_size":90,"duration":3}'
    row: {ip: null, status: 404}
