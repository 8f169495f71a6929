import type { VNode } from 'preact';
import { LiveChart } from '../../report/page/browser/live-chart.js';
import { Card } from '../../report/page/browser/program-card.js';
import { Button, Copyable, download, FoldedCommand } from '../../report/page/browser/widgets.js';
import type { Prepared } from '../messages.js';
import { fragmentOf } from '../settings.js';
import { CHART_HEIGHT, Formulas } from './formulas.js';
import { dataFile, settings } from './inputs.js';
import { isOutdated, race } from './player.js';

function TakeAway({ config, folder }: Pick<Prepared, 'config'> & { folder: string }): VNode {
  const [name, file] = [`${config.name}.json`, dataFile.value];
  const saveConfig = (): void => download(name, `${JSON.stringify(config, null, 2)}\n`);
  const where = `In ${folder}, this command makes these runs to their end and writes a report. Add --set repeats=30 to find out whether a difference is real.`;
  const privacy = file && ' It never holds data of your own.';
  return (
    <section class="panel export">
      <h2>Take it away</h2>
      <div class="row">
        <Button label="Download the config" onClick={saveConfig} />
        {file && <Button label="Download the data" onClick={() => download(file.name, file)} />}
      </div>
      <p class="note">{where}</p>
      <Copyable text={`countdown-gp run ${name}`} what="the command" />
      <p class="note">This link holds the settings, so it repeats the race.{privacy}</p>
      <Copyable text={new URL(`#${fragmentOf(settings.value)}`, location.href).href} what="the link" />
    </section>
  );
}

/** Where the race is shown. What no longer belongs to the settings is dimmed, and cannot be taken by mistake. */
export function Stage(): VNode | null {
  const { prepared, frame, fit } = race.value;
  if (!prepared || !frame) return null;
  const { config, solver, warnings, meaning, tiles } = prepared;
  const folder = `the folder that holds ${config.name}.json${dataFile.value ? ` and ${dataFile.value.name}` : ''}`;
  const where = `In ${tiles ? 'any folder' : folder}, it makes this run as far as the card shows it.`;
  const charts = frame.charts.map((chart) => <LiveChart {...chart} height={CHART_HEIGHT} key={chart.name} />);
  return (
    <section class="stage" aria-label="The race" inert={isOutdated.value}>
      {warnings.map((warning) => (
        <p class="note">{warning}</p>
      ))}
      {typeof fit === 'object' && <Formulas {...fit} />}
      <div class="charts">{charts}</div>
      <div class="cards">
        <Card {...solver} isCompact />
        {frame.cards.map(({ command, ...card }) => (
          <Card {...card} isCompact>
            <FoldedCommand title="Its command line" where={where} command={command} />
          </Card>
        ))}
      </div>
      <p class="note">{meaning}</p>
      <TakeAway config={config} folder={folder} />
    </section>
  );
}
