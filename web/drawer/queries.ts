// The drawer's questions about objects and errors.
import type {
  ErrorPage,
  KindListing,
  ObjectTable,
  ObjectView,
  PatternLines,
  PodLog,
  Warned,
} from '../../data/model/inspection.js';
import type { View, ViewKey } from '../common/address.js';
import { request } from '../common/api.js';
import { Loader } from '../common/loading.js';
import type { Scene } from '../timeline/scene.js';

type Query = Parameters<typeof request>[1];

const asking =
  <T>(route: string) =>
  async (id: string, { year, tz, update }: View, query: Query, signal?: AbortSignal): Promise<T> =>
    (await (await request(`installs/${id}/${route}`, { year, tz, update, ...query }, { signal })).json()) as T;

export const fetchKinds = asking<KindListing[]>('kinds');
export const fetchObjects = asking<Warned<ObjectTable>>('objects');
export const fetchObject = asking<ObjectView>('object');
export const fetchPodLogs = asking<PodLog[]>('pod-logs');
export const fetchErrors = asking<Warned<ErrorPage>>('errors');
export const fetchErrorLines = asking<PatternLines>('errors/lines');

/**
 * Calls `load` when a list is shown, unless it already holds the answer for these keys. A newer timeline leaves an
 * open list alone, since someone is reading it.
 */
export function whenShown(
  scene: Scene,
  isShown: (view: View) => boolean,
  keys: readonly ViewKey[],
  load: (view: View) => void,
): void {
  let loaded: string | undefined;
  const follow = (view: View): void => {
    const wanted = JSON.stringify([scene.edition, ...keys.map((key) => view[key])]);
    if (!isShown(view) || wanted === loaded) return;
    loaded = wanted;
    load(view);
  };
  scene.address.watch(keys, follow, () => isShown(scene.view));
}

/** For a status that gives times, and is written again when they are to be shown otherwise. */
export function clockedLoader({ address }: Scene): Loader {
  const loader = new Loader(address.left);
  address.watch(['time'], () => loader.reword());
  return loader;
}
