#!/usr/bin/env bash
# Makes site.zip with the last release that wrote format 2. The arguments are its launcher, and that of logledger 0.1.0,
# which starts the database. It works in /srv/site, which must not exist.
set -euo pipefail
logledger=$1
first_release=$2
target=$(realpath "$(dirname "$0")")/site.zip

# Requests from $1 up to $2, on the day $3.
requests() {
  for ((n = $1; n < $2; n++)); do
    printf '192.0.2.%d - - [%s:00:%02d:%02d +0000] "GET /%s/%d HTTP/1.1" 200 5123 "-" "Example/1.0"\n' \
      $((n % 250)) "$3" $((n / 60)) $((n % 60)) "${4:-p}" "$n"
  done
}

# What the replica $1 logs when it starts.
start() {
  printf '2024-05-12 10:00:0%d INFO replica %d is starting\n' "$1" "$1"
  printf '2024-05-12 10:00:1%d INFO replica %d is ready\n' "$1" "$1"
}

# What every replica logs at $1.
outage() {
  printf '2024-05-12 %s ERROR connection lost\n2024-05-12 %s WARN retrying\n' "$1" "$1"
}

mkdir /srv/site
cd /srv/site
mkdir log app bare

# The first release prunes the start of a block, and the next one upgrades that.
{
  requests 0 60 01/Jan/2020 ancient
  requests 0 100 12/May/2024
} >log/a.log
"$first_release" load log
"$first_release" prune --before 2021-01-01

# Real copies: a whole file, and the windows of a pipe.
cp log/a.log log/backup.txt
"$logledger" load log
{
  requests 0 100 12/May/2024
  requests 100 120 12/May/2024
} | "$logledger" load -

# Lost lines: an overlap in the second and third replica, and a short log that is taken for a copy.
for replica in 1 2 3; do
  start $replica >app/$replica.log
  "$logledger" load app --tz UTC
done
for replica in 1 2 3; do
  outage 10:05:00 >>app/$replica.log
done
outage 10:05:00 >app/4.log
"$logledger" load app

# Lost lines without bytes: there is no archive, and the file is gone.
for replica in 5 6; do
  start $replica >bare/$replica.log
  outage 11:05:00 >>bare/$replica.log
  "$logledger" load bare --tz UTC --no-raw
done

rm -f "$target"
jar --create --no-manifest --file "$target" logs.db logs.db-key log/* app/*
rm -r /srv/site
