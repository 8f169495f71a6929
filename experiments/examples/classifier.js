// A typed classifier: from a parcel's measures, find the rule by which a carrier adds a surcharge.
const surcharged = (weight, length, width, fragile) => length + width > 130 || (fragile && weight > 10);

// Made-up parcels, spread evenly by multiples of irrational numbers.
const parcels = Array.from({ length: 400 }, (_, index) => {
  const spread = (prime, most) => Math.ceil((((index + 1) * Math.sqrt(prime)) % 1) * most);
  const inputs = [spread(2, 30), spread(3, 120), spread(5, 60), spread(7, 2) === 1];
  return { inputs, output: surcharged(...inputs) };
});
const [training, unseen] = [parcels.slice(0, 200), parcels.slice(200)];

export default {
  variables: { weight: 'kg', length: 'cm', width: 'cm', fragile: 'boolean' },
  returns: 'boolean',
  primitives: {
    '+': { takes: ['cm', 'cm'], returns: 'cm', run: (a, b) => a + b },
    longer: { takes: ['cm', 'cm'], returns: 'boolean', run: (a, b) => a > b },
    heavier: { takes: ['kg', 'kg'], returns: 'boolean', run: (a, b) => a > b },
    and: { takes: ['boolean', 'boolean'], returns: 'boolean', run: (a, b) => a && b },
    or: { takes: ['boolean', 'boolean'], returns: 'boolean', run: (a, b) => a || b },
    not: { takes: ['boolean'], returns: 'boolean', run: (a) => !a },
  },
  constants: {
    kg: (fraction) => Math.round(30 * fraction),
    cm: (fraction) => 5 * Math.round(40 * fraction),
  },
  cases: training,
  test: (program) => unseen.filter(({ inputs, output }) => program(...inputs) !== output).length,
  optimum: { error: 0 },
  maxSize: 31,
};
