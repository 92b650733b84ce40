# Put DISCORD_TOKEN=… in .env, and run: docker compose up -d
# The invite link is then in: docker compose logs
services:
  recess:
    build: .
    env_file: .env
    volumes:
      # The whole folder, since SQLite keeps its latest commits in a second file.
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
