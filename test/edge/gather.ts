export async function all(items) {
  const gathered = [];
  for await (const item of items) gathered.push(item);
  return gathered;
}
