export const STYLE = `
body { margin: 0 auto; padding: 2rem 1.25rem 4rem; max-width: 68rem; font: 16px/1.5 system-ui, sans-serif; color: #1d2624; background: #fff; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.25; overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 0; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
p { margin: .4rem 0; }
.quiet, figcaption, dt, thead { color: #55615e; font-size: .9rem; }
.verdict { margin: 1.25rem 0; max-width: 50rem; font-size: 1.15rem; }
.warning { margin: 1rem 0; padding: .7rem 1rem; border-left: 4px solid #b4532a; background: #fcf1eb; }
.scrolls { overflow-x: auto; }
table { margin-top: .5rem; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem 1.4rem .35rem 0; border-bottom: 1px solid #dfe5e3; text-align: right; white-space: nowrap; }
th { font-weight: 600; }
.label { text-align: left; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1.5rem; margin-top: 2.5rem; }
figure { margin: 0; }
svg { font-size: 12px; }
figcaption { margin-top: .5rem; }
figure h2 { margin: 0 0 .5rem; }
article { margin-top: 1rem; padding: 1rem 1.25rem; border: 1px solid #dfe5e3; border-radius: 8px; overflow-wrap: anywhere; break-inside: avoid; }
article svg { max-width: none; }
dl { display: grid; grid-template-columns: 7rem 1fr; gap: .25rem 1rem; margin: .6rem 0; }
dt { grid-column: 1; }
dd { grid-column: 2; margin: 0; white-space: pre-wrap; }
`;
