// A table of any length. Only the rows in sight are on the page, and only their pages are fetched.
import { elementScroll, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { go, here, params, searchOf } from "../address.js";
import { useLoad } from "../api.js";
import { Cell, type Column } from "./cells.js";
import { Heading, type Sorting } from "./table.js";

export const PAGE_ROWS = 200;
/** As in styles/tables.css. The heading is a row too. */
const ROW_PX = 34;
/** Browsers draw no element much taller. A longer list is scaled to it. */
const MOST_PX = 15e6;
/** Dragging the scroll bar passes many pages, which nobody wants to see. */
const PAUSE_MS = 80;

interface ListProps<T> {
  name: string;
  count: number;
  columns: Column<T>[];
  /** The rows from the top that are there already. */
  rows: T[];
  load?(offset: number, signal: AbortSignal): Promise<T[]>;
  sorting?: Sorting;
}

function Page<T>({
  list,
  page,
  indexes,
  shift,
}: {
  list: ListProps<T>;
  page: number;
  indexes: number[];
  shift: number;
}) {
  const offset = page * PAGE_ROWS;
  const isThere = offset < list.rows.length;
  const loaded = useLoad(isThere ? undefined : "page", async (signal) => list.load?.(offset, signal), PAUSE_MS);
  return (
    <>
      {indexes.map((index) => {
        const row = isThere ? list.rows[index] : loaded.data?.[index - offset];
        return (
          <tr
            key={index}
            aria-rowindex={index + 2}
            aria-busy={!row && !loaded.error}
            style={{ top: `${index * ROW_PX + shift}px` }}
          >
            {row ? (
              list.columns.map((column) => (
                <td
                  key={column.name}
                  class={column.isNumeric ? "number" : undefined}
                  title={longText(row[column.name])}
                >
                  <Cell column={column} row={row} />
                </td>
              ))
            ) : (
              <td class="quiet whole">{loaded.error?.error ?? "Loading…"}</td>
            )}
          </tr>
        );
      })}
    </>
  );
}

function longText(value: unknown): string | undefined {
  return typeof value === "string" && value.length > 24 ? value : undefined;
}

/** Give it another `key` when its rows are others. */
export function List<T>(list: ListProps<T>) {
  const { name, count, columns, sorting } = list;
  const box = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const height = Math.min(count * ROW_PX, MOST_PX);
  /** How many pixels of rows one pixel of scrolling passes. */
  function scale(): number {
    const inSight = (box.current?.clientHeight ?? 0) - ROW_PX;
    return height < MOST_PX ? 1 : (count * ROW_PX - inSight) / (height - inSight);
  }
  const virtual = useMemo(
    () =>
      // It keeps a record for each item, so an item is a page and not a row.
      new Virtualizer<HTMLDivElement, Element>({
        count: Math.ceil(count / PAGE_ROWS),
        estimateSize: () => PAGE_ROWS * ROW_PX,
        overscan: 0,
        getScrollElement: () => box.current,
        scrollToFn: elementScroll,
        observeElementRect,
        observeElementOffset({ scrollElement }, tell) {
          const onScroll = (): void => {
            tell((scrollElement?.scrollTop ?? 0) * scale(), false);
            redraw({});
          };
          scrollElement?.addEventListener("scroll", onScroll, { passive: true });
          return () => scrollElement?.removeEventListener("scroll", onScroll);
        },
        onChange: () => redraw({}),
      }),
    [],
  );
  useLayoutEffect(() => {
    const unmount = virtual._didMount();
    virtual._willUpdate();
    box.current?.scrollTo({ top: (Number(params().row ?? 0) * ROW_PX) / scale() });
    return unmount;
  }, []);

  const scrolled = box.current?.scrollTop ?? 0;
  const offset = scrolled * scale();
  const top = Math.floor(offset / ROW_PX);
  useEffect(() => {
    const remember = (): void => history.replaceState(null, "", here({ row: top > 0 ? String(top) : undefined }));
    const timer = setTimeout(remember, 150);
    return () => clearTimeout(timer);
  }, [top]);

  /** In a scaled list the wheel and the keys would skip rows. */
  function move(event: Event, pixels: number | undefined): void {
    if (scale() === 1 || !pixels) return;
    event.preventDefault();
    box.current?.scrollBy({ top: Math.sign(pixels) * Math.max(1, Math.abs(pixels) / scale()) });
  }
  const sight = box.current?.clientHeight ?? 0;
  const keys: Record<string, number> = {
    ArrowDown: ROW_PX,
    ArrowUp: -ROW_PX,
    PageDown: sight - 2 * ROW_PX,
    PageUp: 2 * ROW_PX - sight,
  };
  const [first, last] = [Math.max(0, top - 4), Math.min(count, top + Math.ceil(sight / ROW_PX) + 4)];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys only scroll it
    <div
      class="list"
      ref={box}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onWheel={(event) => move(event, Math.abs(event.deltaY) > Math.abs(event.deltaX) ? event.deltaY : 0)}
      onKeyDown={(event) => move(event, keys[event.key])}
    >
      <table
        aria-label={name}
        aria-rowcount={count + 1}
        style={{ "--columns": columns.map(({ width = "100px" }) => width).join(" ") }}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <Heading key={column.name} column={column} sorting={sorting} />
            ))}
          </tr>
        </thead>
        <tbody style={{ height: `${height}px` }}>
          {virtual.getVirtualIndexes().map((page) => {
            const [from, to] = [Math.max(first, page * PAGE_ROWS), Math.min(last, (page + 1) * PAGE_ROWS)];
            const indexes = Array.from({ length: Math.max(0, to - from) }, (_, place) => from + place);
            return <Page key={page} list={list} page={page} indexes={indexes} shift={scrolled - offset} />;
          })}
        </tbody>
      </table>
    </div>
  );
}

export function Exports({ route, query }: { route: string; query: Record<string, string | undefined> }) {
  return (
    <>
      {["csv", "xlsx"].map((format) => (
        <a key={format} class="tool" download href={`/api/explore/${route}/export${searchOf({ ...query, format })}`}>
          Export {format.toUpperCase()}
        </a>
      ))}
    </>
  );
}

/** A sorting that the server does, with `sort` as its default. */
export function addressSorting(sort: string, names?: readonly string[]): Sorting {
  const given = params();
  const order = given.order === "asc" ? "asc" : "desc";
  return { sort: given.sort ?? sort, order, names, change: (by, way) => go(here({ sort: by, order: way })) };
}
