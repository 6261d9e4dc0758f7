# Containers and clusters: commands that run inside them, and copies in and out.

docker, podman, nerdctl:
  options_first: true
  options:
    key: [--tlskey, --tlscert, --tlscacert, --config]
    other: [-c, -H, -l, --context, --host, --log-level]
  subcommands:
    exec, run, create:
      options_first: true
      flags:
        other: [-d, -i, -t, -P, --detach, --init, --interactive, --privileged, --read-only,
                --rm, --tty]
      options:
        other: [-a, -c, -e, -h, -l, -m, -p, -u, -v, -w, --add-host, --cap-add, --cap-drop,
                --cidfile, --cpus, --device, --dns, --entrypoint, --env, --expose, --gpus,
                --group-add, --health-cmd, --health-interval, --hostname, --ip, --ipc, --label,
                --link, --log-driver, --log-opt, --memory, --mount, --name, --net, --network,
                --pid, --platform, --publish, --pull, --restart, --runtime, --security-opt,
                --shm-size, --sysctl, --tmpfs, --ulimit, --user, --userns, --volume,
                --volumes-from, --workdir]
      effects:
        - {runs: all-but-first, remote: true}
    cp:
      effects:
        - {copies: first, recursive: true}
    container:
      subcommands:
        exec, run, create:
          options_first: true
          flags:
            other: [-d, -i, -t, -P, --detach, --init, --interactive, --privileged, --read-only,
                    --rm, --tty]
          options:
            other: [-a, -c, -e, -h, -l, -m, -p, -u, -v, -w, --add-host, --cap-add, --cap-drop,
                    --cidfile, --cpus, --device, --dns, --entrypoint, --env, --expose, --gpus,
                    --group-add, --health-cmd, --health-interval, --hostname, --ip, --ipc, --label,
                    --link, --log-driver, --log-opt, --memory, --mount, --name, --net, --network,
                    --pid, --platform, --publish, --pull, --restart, --runtime, --security-opt,
                    --shm-size, --sysctl, --tmpfs, --ulimit, --user, --userns, --volume,
                    --volumes-from, --workdir]
          effects:
            - {runs: all-but-first, remote: true}
        cp:
          effects:
            - {copies: first, recursive: true}
    # Named so that the options after them are read as options.
    build, images, inspect, kill, logs, ps, pull, push, restart, rm, rmi, start, stop, tag: {}
    buildx, image, network, system, volume: {}
    login:
      outputs: summary
    compose:
      options:
        other: [-f, -p, --file, --project-name, --project-directory, --profile, --ansi, --progress,
                --parallel]
      options_first: true
      subcommands:
        build, config, down, logs, ps, pull, restart, rm, start, stop, up: {}
        exec, run:
          options_first: true
          flags: {other: [-d, -i, -t, -T, --build, --detach, --no-deps, --rm, --service-ports]}
          options:
            other: [-e, -l, -p, -u, -v, -w, --entrypoint, --env, --index, --label, --name,
                    --publish, --pull, --user, --volume, --workdir]
          effects:
            - {runs: all-but-first, remote: true}
        cp:
          effects:
            - {copies: first, recursive: true}

docker-compose, podman-compose:
  options:
    other: [-f, -p, --file, --project-name, --project-directory, --profile, --ansi, --progress,
            --parallel]
  options_first: true
  subcommands:
    build, config, down, logs, ps, pull, restart, rm, start, stop, up: {}
    exec, run:
      options_first: true
      flags: {other: [-d, -i, -t, -T, --build, --detach, --no-deps, --rm, --service-ports]}
      options:
        other: [-e, -l, -p, -u, -v, -w, --entrypoint, --env, --index, --label, --name,
                --publish, --pull, --user, --volume, --workdir]
      effects:
        - {runs: all-but-first, remote: true}
    cp:
      effects:
        - {copies: first, recursive: true}

kubectl, oc:
  options:
    key: [--kubeconfig, --client-key, --client-certificate, --certificate-authority]
    other: [-n, -s, --namespace, --context, --cluster, --server, --user, --token, --as,
            --request-timeout]
  operands: {loads: key}
  subcommands:
    exec, run, debug:
      options: {other: [-c, --container, --image, --env, --restart]}
      effects:
        - {runs: after-dashes, remote: true}
    cp:
      options: {other: [-c, --container, --retries]}
      effects:
        - {copies: first, recursive: true}
    create:
      options:
        file: [--from-file, --from-env-file, --key, --cert]
        format: [-o, --output]
      effects:
        - {loads: file}
        - {reads: file, if: format, extract: {regex: '^(?:[^=]*=)?(.+)'}}
      outputs: derived

helm:
  options: {key: [--kubeconfig, --key-file, --cert-file, --ca-file], values: [-f, --values]}
  operands: {loads: [key, values]}
  subcommands:
    template:
      operands: {reads: values}
      outputs: derived
