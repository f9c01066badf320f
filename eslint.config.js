import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The layers of docs/architecture.md: each folder with what it may not import. */
const layer = (files, patterns, rules = {}) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], ...rules },
});
const folders = (...names) => ({ regex: `^(?:\\.\\./)+(?:${names.join('|')})/`, message: 'See docs/architecture.md.' });
const edges = { regex: '^(?:node:(?:fs|os|http|net)|better-sqlite3)', message: 'Only data/store touches the disk.' };
const store = { regex: '/store/', allowTypeImports: true, message: 'The store is reached through server/.' };

export default ts.config(
  { ignores: ['dist'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-unused-expressions': 'off',
    },
  },
  {
    files: ['{data,ingest,server,web}/**/*.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
  },
  layer(['data/**'], [folders('ingest', 'server', 'web', 'test'), edges], {
    // The same input gives the same bytes on any day.
    'no-restricted-properties': [
      'error',
      { object: 'Date', property: 'now' },
      { object: 'DateTime', property: 'now' },
      { object: 'Math', property: 'random' },
    ],
  }),
  layer(['data/store/**'], [folders('ingest', 'server', 'web', 'test')], { 'no-restricted-properties': 'off' }),
  layer(['ingest/**'], [folders('server', 'web', 'test', 'data/(?:store|timeline|export|layout|compare)')]),
  layer(['server/**'], [folders('web', 'test')]),
  layer(['web/**'], [folders('ingest', 'server', 'test'), store]),
);
