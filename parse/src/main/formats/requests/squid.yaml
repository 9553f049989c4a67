name: squid
title: Squid's native access log
source: https://wiki.squid-cache.org/Features/LogFormat
pattern: '%{time} %{duration_ms} %{ip} %{result:[A-Z_]}/%{status} %{bytes} %{method} %{url} %{user} %{hierarchy:[A-Z_]}/%{peer} %{content_type:word}'
samples:
  - line: '1715523721.500     12 192.0.2.1 TCP_MISS/200 5123 GET http://example.com/docs?page=2 - HIER_DIRECT/203.0.113.5 text/html'
    row: {ip: 192.0.2.1, timestamp: '2024-05-12T14:22:01Z', duration_ms: 12, status: 200, bytes: 5123, host: example.com, path: /docs, fields: {result: TCP_MISS}}
  - line: '1715523722.004  61012 192.0.2.1 TCP_TUNNEL/200 4100 CONNECT example.org:443 ann HIER_DIRECT/203.0.113.5 -'
    row: {method: CONNECT, path: 'example.org:443', user: ann}
