# A fleet on one machine. From this folder:
#   docker compose up --detach --scale solver=2
#   docker compose exec coordinator sor submit /opt/overrelax/examples/EXAMPLE --join /state/operator.token
#   docker compose exec coordinator cat /state/status.token   # the password of localhost:7879
x-sor: &sor
  image: overrelax
  restart: on-failure

services:
  coordinator:
    <<: *sor
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    command: coordinator --state /state --listen 0.0.0.0:7878 --advertise coordinator:7878 --http 0.0.0.0:7879
    ports:
      - 127.0.0.1:7879:7879
    volumes:
      - state:/state

  # Solvers get their own token and nothing else of the state folder.
  token:
    <<: *sor
    pull_policy: never
    depends_on: [coordinator]
    entrypoint: [sh, -c, "until cp /coordinator/solver.token /state 2>/dev/null; do sleep 1; done"]
    volumes:
      - state:/coordinator:ro
      - token:/state

  solver:
    <<: *sor
    pull_policy: never
    depends_on:
      token:
        condition: service_completed_successfully
    command: solver --join /state/solver.token
    # On SIGTERM a solver hands its planes back, which takes a checkpoint.
    stop_grace_period: 90s
    volumes:
      - token:/state:ro

volumes:
  state:
  token:
