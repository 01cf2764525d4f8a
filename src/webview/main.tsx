import { render } from 'preact';
import { App } from './app.tsx';
import { clock } from './state/board.ts';
import { connect } from './state/host.ts';
import './styles/index.css';

void connect();
render(<App />, document.body);

// Times are shown to the minute.
setInterval(() => (clock.value = Date.now()), 60_000);
