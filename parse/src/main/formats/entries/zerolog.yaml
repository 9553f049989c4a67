name: zerolog
title: zerolog's console, which has no date
source: https://github.com/rs/zerolog/blob/master/console.go
pattern: '%{time:%I:%M%p} %{level:TRC|DBG|INF|WRN|ERR|FTL|PNC} %[%{file:[A-Za-z0-9_./@-]}:%{line:[0-9]} > %]%{message}'
levels: {PNC: panic}
samples:
  - line: '2:22PM INF Started port=8080'
    row: {timestamp: null, severity: info, message: 'Started port=8080', fields: {time: '2:22PM'}}
  - line: '11:05AM PNC cart/pay.go:81 > Payment failed'
    row: {timestamp: null, severity: fatal, message: Payment failed, fields: {file: cart/pay.go}}
