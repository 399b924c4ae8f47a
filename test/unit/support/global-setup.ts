// The command's tests run it as users do, from dist/.
export { compile as default } from "../../../tools/checkout";
