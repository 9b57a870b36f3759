import js from '@eslint/js';

const browser = [
  'console', 'document', 'fetch', 'location', 'process', 'requestAnimationFrame', 'URL', 'URLSearchParams', 'window',
];

export default [
  js.configs.recommended,
  { languageOptions: { globals: Object.fromEntries(browser.map((name) => [name, 'readonly'])) } },
];
