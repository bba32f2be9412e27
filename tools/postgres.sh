#!/bin/sh
# A private PostgreSQL server on loopback, for the tests and the benchmark.
#
#   tools/postgres.sh create PID      makes and starts one, and prints its folder, in which the file
#                                     "uri" says how to reach it. All goes when that process ends.
#   tools/postgres.sh crash FOLDER    ends it with no chance to save anything
#   tools/postgres.sh start FOLDER    starts it again
set -eu
PATH=$(pg_config --bindir):$PATH
cd /

# PostgreSQL refuses to run as root.
as_owner() {
    if [ "$(id -u)" = 0 ]; then
        setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
    else
        "$@"
    fi
}

start() {
    as_owner pg_ctl start --wait --pgdata "$1/data" --log "$1/log" -o "-p $(cat "$1/port")" \
        -o "-c listen_addresses=127.0.0.1 -c unix_socket_directories=" >/dev/null 2>&1
}

crash() {
    as_owner pg_ctl stop --mode immediate --pgdata "$1/data" >/dev/null
}

remove_after() {
    exec >/dev/null 2>&1
    tail --pid "$1" --sleep-interval 0.2 -f /dev/null
    crash "$2" || true
    rm -rf "$2"
}

random() {
    od -An -N"$1" -tu"$1" /dev/urandom | tr -d ' '
}

create() {
    folder=$(mktemp -d)
    remove_after "$1" "$folder" &
    echo "secret$(random 8)" >"$folder/password"
    [ "$(id -u)" != 0 ] || chown -R 65534 "$folder"
    as_owner initdb --no-sync --no-locale --username spectroface --auth scram-sha-256 \
        --pwfile "$folder/password" "$folder/data" >/dev/null
    for _ in 1 2 3 4 5; do
        port=$((20000 + $(random 2) % 10000))
        echo $port >"$folder/port"
        start "$folder" || continue
        printf 'postgresql://spectroface:%s@127.0.0.1:%s/postgres' "$(cat "$folder/password")" \
            $port >"$folder/uri"
        echo "$folder"
        return
    done
    cat "$folder/log" >&2
    return 1
}

case $1 in
create | crash | start) "$1" "$2" ;;
*) exit 2 ;;
esac
