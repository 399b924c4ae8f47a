import { configSchema } from "../../../../policy-pack/config/schema";

const isAccepted = (pattern) =>
  configSchema.safeParse({ images: { signatures: [{ images: [pattern], key: "key.pub" }] } }).success;

test.each(["*", "*.example.com", "example.com:5000/risk/", "localhost/api-*", "[::1]:5000/api"])(
  "a signature policy may name %s",
  (pattern) => expect(isAccepted(pattern)).toBe(true),
);

test.each(["nginx", "risk/api", "https://example.com", "example.com/api:*", "example.com/api@*", "example.com/Risk"])(
  "%s is refused, since it would leave every image unchecked",
  (pattern) => expect(isAccepted(pattern)).toBe(false),
);
