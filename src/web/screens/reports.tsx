// Every report by name, the user's own too.
import { titleOf } from "../../render/cells.js";
import { params, to } from "../address.js";
import { api, useGet } from "../api.js";
import { ReportCard } from "../parts/report.js";
import { Load } from "../parts/states.js";
import { Title } from "../parts/title.js";

export function Reports() {
  const { name } = params();
  const loaded = useGet(api.reports, {});
  if (name !== undefined) {
    return (
      <>
        <p class="back">
          <a href={to("/reports")}>All reports</a>
        </p>
        <Title>{titleOf(name)}</Title>
        <ReportCard key={name} name={name} />
      </>
    );
  }
  return (
    <>
      <Title about="Each follows the filters above. A file that one takes is named in the configuration.">
        Reports
      </Title>
      <Load loaded={loaded}>
        {(reports) => (
          <ul class="catalogue">
            {reports.map((report) => (
              <li key={report.name} class="card">
                <a href={report.name === "crawl-stats" ? to("/") : to("/reports", { name: report.name })}>
                  {titleOf(report.name)}
                </a>
                <p class="quiet">{report.description}</p>
              </li>
            ))}
          </ul>
        )}
      </Load>
    </>
  );
}
