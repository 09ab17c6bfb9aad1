# DuckDB's binary needs glibc, so Alpine will not do.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/queries /app/queries
COPY --from=build /app/schemas /app/schemas
RUN ln -s /app/dist/cli.js /usr/local/bin/crawlwatch && install -d -o node -g node /data
USER node
# The configuration is mounted here too, so the paths in it lead into the volume.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["crawlwatch"]
CMD ["schedule"]
