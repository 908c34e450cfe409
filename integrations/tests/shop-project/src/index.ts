import { bootstrap, JobQueueService, runMigrations } from "@vendure/core";
import { config } from "./vendure-config";

// sql.js cannot be shared with a worker, so the server works on the queues itself.
void runMigrations(config)
  .then(() => bootstrap(config))
  .then((app) => app.get(JobQueueService).start())
  .then(() => console.log("The shop is open"));
