// Preloaded, to tell of each native library that Node loads.
const { dlopen } = process;
process.dlopen = (...args) => {
  console.error(`native addon: ${args[1]}`);
  return dlopen(...args);
};
