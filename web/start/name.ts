// An install's name in the list, and renaming it.
import type { ListedInstall } from '../../data/model/summary.js';
import { linkTo } from '../common/address.js';
import { renameInstall } from '../common/api.js';
import { fill, h } from '../common/dom.js';
import type { Loader } from '../common/loading.js';

/** A link, which `edit` turns into a box. Enter or leaving the box keeps the new name, Escape the old. */
export function editableName(install: ListedInstall, loader: Loader): { cell: HTMLElement; edit: () => void } {
  const link = h('a', { href: linkTo(`/installs/${install.id}`), title: install.headline }, install.name);
  const blur = (): void => {
    const name = input.value.trim();
    [link.hidden, input.hidden] = [false, true];
    if (name && name !== install.name)
      loader.run(async () => fill(link, (install.name = (await renameInstall(install.id, name)).name)));
  };
  const keydown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== 'Escape' && event.key !== 'Enter')) return;
    // Enter would go on to follow the link.
    event.preventDefault();
    if (event.key === 'Escape') input.value = install.name;
    link.hidden = false;
    link.focus();
  };
  const input = h('input', { type: 'text', hidden: true, maxlength: 200, 'aria-label': 'Name', blur, keydown });
  const edit = (): void => {
    [link.hidden, input.hidden, input.value] = [true, false, install.name];
    input.focus();
    input.select();
  };
  return { cell: h('div', { class: 'name' }, link, input), edit };
}
