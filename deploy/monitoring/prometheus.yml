# For a Prometheus on the head node, beside `sor coordinator --http 127.0.0.1:7879`.
scrape_configs:
  - job_name: overrelax
    scrape_interval: 10s
    static_configs:
      - targets: ["127.0.0.1:7879"]
    # From another machine, with a copy of the state folder's status.token:
    # authorization:
    #   credentials_file: /etc/prometheus/overrelax.token
