// The tag makes Prettier format the text as CSS.
const css = String.raw;

export const STYLE = css`
  :root {
    --ink: #17212b;
    --faint: #566270;
    --rule: #d9dee4;
  }
  .good {
    --tone: #17663a;
    --tint: #e7f4ec;
  }
  .warning {
    --tone: #845000;
    --tint: #fdf2dc;
  }
  .bad {
    --tone: #a51d1d;
    --tint: #fce9e7;
  }
  .plain {
    --tone: #445261;
    --tint: #eef1f4;
  }

  * {
    box-sizing: border-box;
    print-color-adjust: exact;
  }
  html {
    font:
      15px/1.5 system-ui,
      "Segoe UI",
      Helvetica,
      Arial,
      sans-serif;
    color: var(--ink);
    background: #fff;
  }
  body {
    max-width: 60rem;
    margin: 0 auto;
    padding: 3rem 1.5rem;
    overflow-wrap: anywhere;
  }
  h1 {
    margin: 0.5rem 0 0;
    font-size: 2rem;
    line-height: 1.2;
  }
  h2 {
    margin: 2.75rem 0 0.75rem;
    padding-bottom: 0.35rem;
    border-bottom: 2px solid var(--ink);
    font-size: 1.3rem;
  }
  h3 {
    margin: 1.6rem 0 0.3rem;
    font-size: 1.02rem;
  }
  h2,
  h3,
  h2 + .note {
    break-after: avoid;
  }
  p {
    margin: 0.4rem 0;
  }
  code,
  pre {
    font:
      0.86em/1.5 ui-monospace,
      Menlo,
      Consolas,
      monospace;
  }
  pre {
    padding: 0.7rem 0.9rem;
    border-radius: 4px;
    background: #f3f5f7;
    white-space: pre-wrap;
  }
  .note,
  .aside,
  dt,
  th {
    color: var(--faint);
  }
  .aside {
    font-size: 0.87rem;
  }
  .quoted {
    white-space: pre-line;
  }

  .kind {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    font-size: 0.8rem;
    font-weight: 600;
    letter-spacing: 0.09em;
    text-transform: uppercase;
  }
  .kind svg {
    width: 2.1rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 2.4;
  }

  #verdict {
    display: flex;
    gap: 1.25rem;
    margin-top: 1.6rem;
    padding: 1.5rem;
    border: 1px solid var(--tone);
    border-radius: 8px;
    background: var(--tint);
  }
  #verdict h2 {
    margin: 0;
    padding: 0;
    border: 0;
    color: var(--tone);
    font-size: 1.75rem;
    line-height: 1.25;
  }
  #verdict p {
    margin-bottom: 0;
    font-size: 1.1rem;
  }
  .sign {
    display: grid;
    flex: none;
    place-items: center;
    width: 3rem;
    height: 3rem;
    border-radius: 50%;
    background: var(--tone);
    color: #fff;
    font-size: 1.6rem;
    font-weight: 700;
  }

  .stages,
  .figures {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 1rem;
    margin: 1.5rem 0 0;
    padding: 0;
    list-style: none;
    color: var(--faint);
    font-size: 0.9rem;
  }
  .stages li {
    padding-top: 0.5rem;
    border-top: 4px solid var(--tone);
  }
  .stages .plain {
    border-top-color: var(--rule);
  }
  .stages b {
    display: block;
    color: var(--tone);
    font-size: 1rem;
  }
  .figures b {
    display: block;
    color: var(--ink);
    font-size: 1.7rem;
    line-height: 1.2;
  }

  .badge {
    display: inline-block;
    padding: 0.05rem 0.55rem;
    border-radius: 0.8rem;
    background: var(--tint);
    color: var(--tone);
    font-size: 0.85rem;
    font-weight: 600;
  }
  dl {
    display: grid;
    grid-template-columns: minmax(7rem, 22%) 1fr;
    gap: 0.45rem 1rem;
    margin: 0.8rem 0;
  }
  dd {
    margin: 0;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    font-size: 0.8rem;
    font-weight: 600;
    text-align: left;
  }
  th,
  td {
    padding: 0.45rem 0.9rem 0.45rem 0;
    border-bottom: 1px solid var(--rule);
    vertical-align: top;
  }
  tr,
  #verdict,
  #record,
  .stages {
    break-inside: avoid;
  }
  time {
    font-variant-numeric: tabular-nums;
  }
  .timeline th:nth-child(1) {
    width: 13.5rem;
  }
  .timeline th:nth-child(2),
  .checks th:nth-child(2),
  .findings th:nth-child(2),
  .dora th:nth-child(4),
  .steps th:nth-child(1) {
    width: 10rem;
  }
  .pairs th:nth-child(1),
  .checks th:nth-child(1) {
    width: 38%;
  }
  .findings th:nth-child(1),
  .exceptions th:nth-child(1),
  .exceptions th:nth-child(4),
  .dora th:nth-child(3),
  .nodes th:nth-child(3) {
    width: 22%;
  }
  .exceptions th:nth-child(2),
  .dora th:nth-child(2) {
    width: 8rem;
  }
  .nodes th:nth-child(4) {
    width: 28%;
  }
  .changes th:nth-child(1) {
    width: 45%;
  }

  @media screen and (max-width: 44rem) {
    body {
      padding: 1.5rem 1rem;
    }
    .stages,
    .figures {
      grid-template-columns: 1fr 1fr;
    }
    .sign {
      display: none;
    }
    .scroll {
      overflow-x: auto;
    }
    table {
      min-width: 42rem;
    }
  }

  @page {
    size: A4;
    margin: 16mm;
    @bottom-right {
      content: counter(page) " / " counter(pages);
      font: 8pt sans-serif;
    }
  }
  @media print {
    html {
      font-size: 9.5pt;
    }
    body {
      max-width: none;
      padding: 0;
    }
  }
`;
