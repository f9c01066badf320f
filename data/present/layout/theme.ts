// The chart's look, as text, so that the page and the SVG export share it.

// Red, orange and yellow are those of OpenShift CI's interval charts, which engineers already know.
export const LIGHT = `--paper:#fff;--ink:#1b2330;--faint:#556072;--rule:#e2e6ec;--band:#f3f5f8;--accent:#0b5fd0;
--available:#c5e8cd;--progressing:#fada5e;--degraded:#ffa500;--unavailable:#d0312d;--working:#bcd6f7;--waiting:#e4e8ee;
--edge:#8d98a8;--done:#34455e;--stall:#f6e4c4;--stall-edge:#b97c14;--stall-band:rgba(250,200,40,.1);--alarm:#c42b27`;

export const DARK = `--paper:#12161d;--ink:#e6eaf0;--faint:#a0abbb;--rule:#2a313c;--band:#1b212b;--accent:#7db4ff;
--available:#24503a;--working:#27496f;--waiting:#2e3642;--edge:#6f7c8e;--done:#55688a;--stall:#4b3a19;--stall-edge:#d9a23f;
--stall-band:rgba(240,170,40,.07);--alarm:#ff7d78`;

export const CHART_FONT = '11.5px system-ui,-apple-system,"Segoe UI",sans-serif';

export const CHART_CSS = `
.plot text{font:${CHART_FONT};fill:var(--ink)}
.plot .end{text-anchor:end}
.plot .tick{fill:var(--faint);text-anchor:middle}
.plot .phase-row{fill:var(--band)}
.plot .grid{fill:var(--rule)}
.plot .available{fill:var(--available)}
.plot .progressing{fill:url(#dotted)}
.plot path.progressing{stroke:var(--stall-edge)}
.plot .degraded{fill:url(#striped)}
.plot .unavailable,.plot .timed-out{fill:url(#crossed)}
.plot .phase-stalled{fill:#8f2320}
.plot .gap-error{fill:var(--stall);stroke:var(--alarm);stroke-width:1.5}
.plot .working{fill:var(--working)}
.plot path.working{stroke:var(--accent)}
.plot .waiting,.plot .phase-blocked{fill:var(--waiting);stroke:var(--edge);stroke-width:.5}
.plot .unknown{fill:transparent;stroke:var(--edge);stroke-dasharray:2 3;stroke-width:.75}
.plot .on-unknown{fill:var(--faint)}
.plot .phase-done{fill:var(--done)}
.plot .phase-running{fill:var(--working);stroke:var(--accent)}
.plot .gap-stall{fill:var(--stall);stroke:var(--stall-edge);stroke-width:.75}
.plot .gap-silence{fill:var(--waiting);stroke:var(--edge);stroke-dasharray:5 2}
.plot .gap-unobserved{fill:url(#hatched);stroke:var(--edge);stroke-width:.75}
.plot .band-unobserved{fill:url(#hatched)}
.plot .band-stall{fill:var(--stall-band)}
.plot .on-progressing,.plot .on-degraded{fill:#1b2330}
.plot .on-unavailable,.plot .on-timed-out,.plot .on-phase-stalled,.plot .on-phase-done{fill:#fff;font-weight:600}
.plot .allowance{fill:transparent;stroke:var(--edge);stroke-dasharray:3 3;stroke-width:.75}
.plot .deadline{stroke:var(--ink);stroke-width:2}
.plot .missed{stroke:var(--alarm);stroke-width:1.5;stroke-dasharray:6 4}
.plot .onset{stroke:var(--alarm);stroke-width:1.5}
.plot .milestone{fill:var(--accent);stroke:var(--accent);stroke-width:1.5}
.plot .bounded,.plot .bound{fill:var(--paper)}
.plot .bound{stroke:var(--faint)}
.plot .open{fill:none;stroke:var(--faint);stroke-width:1.5}
.plot .selected{stroke:var(--ink);stroke-width:2.5;stroke-dasharray:none}
`;

const pattern = (id: string, ground: string, marks: string): string =>
  `<pattern id="${id}" width="8" height="8" patternUnits="userSpaceOnUse"><rect width="8" height="8" fill="${ground}"/>${marks}</pattern>`;
const SLASH = 'M-2 2l4-4M0 8l8-8M6 10l4-4';

/** Each alarming state has a texture as well as a colour. */
export const PATTERNS =
  pattern(
    'dotted',
    '#fada5e',
    '<circle cx="2" cy="2" r=".9" fill="#c9a419"/><circle cx="6" cy="6" r=".9" fill="#c9a419"/>',
  ) +
  pattern('striped', '#ffa500', `<path d="${SLASH}" stroke="#ffbf4d" stroke-width="2"/>`) +
  pattern('crossed', '#d0312d', '<path d="M0 0l8 8M0 8l8-8" stroke="#bb2a26"/>') +
  pattern('hatched', 'none', `<path d="${SLASH}" stroke="#8d98a8" stroke-opacity=".3"/>`);
