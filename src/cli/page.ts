// The HTML report, for `report` and `run`.
import type { Alerts } from "../alerts/episode.js";
import type { Config } from "../config/config.js";
import { composePage } from "../render/page/compose.js";
import { renderPage } from "../render/page/document.js";
import { diagnose } from "../reports/diagnosis/diagnose.js";
import { readPage } from "../reports/page.js";
import type { Report, Selection } from "../reports/report.js";
import { select } from "../reports/selection.js";
import type { Store } from "../store/store.js";

interface Results {
  /** Crawl Stats for the selection. */
  report: Report;
  /** Spares finding the episodes again, when the caller has them. */
  alerts?: Alerts;
}

export async function htmlReport(
  store: Store,
  config: Config,
  selection: Selection,
  results: Results,
): Promise<string> {
  const { report, alerts = { at: null, alerts: [] } } = results;
  // The caller may have selected something else since the report ran.
  await select(store, selection, config);
  const findings = await diagnose(store);
  return renderPage(composePage(await readPage(store, { selection, report, alerts, findings })));
}
