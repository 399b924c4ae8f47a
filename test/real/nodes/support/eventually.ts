import { until } from "../../../support/until";

/** `until`, at a pace that suits an emulated machine. */
export const eventually = <T>(attempt: () => Promise<T>, seconds = 300) => until(attempt, { seconds, pauseMs: 3000 });
