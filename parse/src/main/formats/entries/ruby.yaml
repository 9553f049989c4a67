name: ruby
title: Ruby's Logger, as in Rails
source: https://github.com/ruby/logger/blob/master/lib/logger/formatter.rb
pattern: '%{_:D|I|W|E|F}, [%{time}%[ %]#%{pid:[0-9]}] %{level} -- %[%{logger:text}%]: %{message}'
samples:
  - line: 'I, [2024-05-12T14:22:01.123456 #812]  INFO -- : Started'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: info, message: Started, fields: {pid: 812, logger: null}}
  - line: 'E, [2024-05-12T14:22:01.123456 #812] ERROR -- cart: Payment failed: no card'
    row: {timestamp: '2024-05-12T14:22:01Z', severity: error, message: 'Payment failed: no card', fields: {logger: cart}}
