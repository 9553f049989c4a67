#!/usr/bin/env bash
# Makes site.zip with logledger 0.1.0, whose launcher is the argument. It works in /srv/site, which must not exist.
set -euo pipefail
logledger=$1
target=$(realpath "$(dirname "$0")")/site.zip

# Requests from $1 up to $2, on the day $3.
requests() {
  for ((n = $1; n < $2; n++)); do
    printf '192.0.2.%d - - [%s:00:%02d:%02d +0000] "GET /%s/%d HTTP/1.1" 200 5123 "-" "Example/1.0"\n' \
      $((n % 250)) "$3" $((n / 60)) $((n % 60)) "${4:-p}" "$n"
  done
}

mkdir /srv/site
cd /srv/site
mkdir log app
requests 0 50 01/Jan/2020 ancient >log/gone.log
{
  requests 50 70 01/Jan/2020 ancient
  echo '192.0.2.7 - - [01/Jan/2020:00:01:10 +0000] "GET /ancient/cut'
  requests 70 80 01/Jan/2020 ancient
  requests 0 100 12/May/2024
} | gzip -n >log/a.log.0.gz
{
  requests 100 150 12/May/2024
  echo '192.0.2.7 - - [10/Oct'
  requests 150 200 12/May/2024
} >log/a.log
printf '2024-05-12 10:00:00 WARNING low\n2024-05-12 10:00:01 ERROR out\n\tat a.b(C:1)\n' >app/app.log
echo '{"key1":"hunter2","key2":"kept"}' >kv.log
echo '{"processors":[{"type":"processor_drop","detail":{"SourceKey":"key1"}}]}' >drop.json
touch -d 2024-05-13T00:00:00Z log/* app/* kv.log

"$logledger" load log --max-reject-rate 5%
"$logledger" load app --origin web1 --tz UTC
"$logledger" load kv.log --pipeline drop.json
"$logledger" prune --before 2021-01-01
requests 300 320 12/May/2024 | "$logledger" load -
rm -f "$target"
jar --create --no-manifest --file "$target" logs.db log/a.log log/a.log.0.gz app/app.log kv.log
rm -r /srv/site
