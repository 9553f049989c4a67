name: lighttpd
title: lighttpd's default, with the site after the client
source: https://redmine.lighttpd.net/projects/lighttpd/wiki/Mod_accesslog
types: {site: site}
layout: '$remote_addr $site $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"'
samples:
  - line: '192.0.2.1 example.com - [12/May/2024:14:22:01 +0000] "GET /docs?page=2 HTTP/1.1" 200 5123 "-" "curl/8.5.0"'
    row: {ip: 192.0.2.1, host: example.com, timestamp: '2024-05-12T14:22:01Z', path: /docs, status: 200, bytes: 5123, user_agent: curl/8.5.0}
