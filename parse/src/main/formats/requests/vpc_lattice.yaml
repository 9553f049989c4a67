name: vpc_lattice
title: Amazon VPC Lattice
source: https://docs.aws.amazon.com/vpc-lattice/latest/ug/monitoring-access-logs.html
requires: [serviceNetworkArn, sourceIpPort, responseCode]
json:
  time: startTime
  ip: sourceIpPort
  host: hostHeader
  method: requestMethod
  url: requestPath
  protocol: protocol
  status: responseCode
  bytes: bytesSent
  user_agent: userAgent
  duration_ms: duration
samples:
  - line: '{"startTime":"2024-05-12T14:22:01Z","serviceNetworkArn":"arn:aws:vpc-lattice:eu-west-1:111122223333:servicenetwork/sn-1","hostHeader":"example.com","sourceIpPort":"192.0.2.1:51234","targetIpPort":"10.1.0.7:8080","requestMethod":"GET","requestPath":"/docs","protocol":"HTTP/1.1","responseCode":200,"bytesReceived":84,"bytesSent":5123,"duration":12,"userAgent":"curl/8.5.0"}'
    row: {timestamp: '2024-05-12T14:22:01Z', ip: 192.0.2.1, host: example.com, method: GET, path: /docs, protocol: HTTP/1.1, status: 200, bytes: 5123, user_agent: curl/8.5.0, duration_ms: 12}
  - line: '{"startTime":"2024-05-12T14:22:02Z","serviceNetworkArn":"-","hostHeader":"example.com","sourceIpPort":"[2001:db8::7]:51234","requestMethod":"POST","requestPath":"/cart","responseCode":403,"bytesSent":90,"duration":1,"userAgent":"-"}'
    row: {ip: '2001:db8::7', status: 403}
