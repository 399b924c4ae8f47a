import { checkWatchedStacks } from "./existing-objects";

afterEach(checkWatchedStacks);
