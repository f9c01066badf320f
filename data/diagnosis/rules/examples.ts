// Shorthand for the rules' examples. All of them are synthetic.

/** A journal line, `minute` minutes past ten. */
export const journal = (minute: number, host: string, unit: string, message: string): string =>
  `May 01 10:${String(minute).padStart(2, '0')}:00 ${host} ${unit}[1000]: ${message}\n`;

export const onBootstrap = (message: string, minute = 0): string =>
  journal(minute, 'lab-bootstrap', 'bootkube.sh', message);
export const onConsole = (message: string): string => `[   61.000000] ignition[700]: ${message}\n`;

export const apiWait = (error: string): string =>
  `INFO Waiting up to 20m0s for the Kubernetes API at https://api.lab.example.com:6443...\nDEBUG Still waiting for the Kubernetes API: ${error}\n`;
export const apiTimeout = (error: string): string =>
  `${apiWait(error)}FATAL waiting for Kubernetes API: context deadline exceeded\n`;

const CREATING = 'INFO Creating infrastructure resources...\n';
const terraformFails = (error: string): string =>
  `${CREATING}ERROR ${error}\nFATAL failed to fetch Cluster: failed to create cluster: failed to apply Terraform\n`;
/** The same error, but the install gets past it. */
const terraformRecovers = (error: string): string =>
  `${CREATING}ERROR ${error}\n${apiWait('EOF')}INFO API v1.27.6 up\n`;

export const degraded = (operator: string, message: string): string =>
  `ERROR Cluster operator ${operator} Degraded is True with SyncError: ${message}\n`;
export const COMPLETE = 'INFO Install complete!\n';
export const API_UP = `${apiWait('EOF')}INFO API v1.27.6 up\n`;
export const BOOTSTRAPPED = 'INFO It is now safe to remove the bootstrap resources\n';

/** An example that fires, and the same text followed by progress that shows it did no harm. */
export const unlessFollowedBy = (fires: string, progress: string): { fires: string; quiet: string } => ({
  fires,
  quiet: fires + progress,
});
export const inTerraform = (error: string): { fires: string; quiet: string } => ({
  fires: terraformFails(error),
  quiet: terraformRecovers(error),
});
