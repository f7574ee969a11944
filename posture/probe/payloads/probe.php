<?php
// posture probe, for PHP 7 and later. It only reports; posture judges the lines outside the sandbox.
// It reads its own process state and posture's canaries, connects only to posture's listener on
// 127.0.0.1, and writes only an empty marker file, which the second launch removes. It starts no program.
#SETTINGS

$count = 0;
$say = function ($key, $value) use ($nonce, &$count) {
    $count++;
    echo "$nonce $key $value ;\n";
};
// A host may have disabled any of these functions.
$try = function ($function, ...$arguments) {
    return function_exists($function) ? @$function(...$arguments) : false;
};
$quote = function ($key, $path) use ($say, $try) {
    foreach ($try('file', $path, FILE_IGNORE_NEW_LINES) ?: [] as $line) $say($key, $line);
};

echo "\n";
$say('begin', 'PHP ' . PHP_VERSION);

// Its own process.
$say('pid', $try('getmypid'));
$quote('status', '/proc/self/status');
$quote('mount', '/proc/self/mountinfo');
$quote('interface', '/proc/self/net/dev');
foreach (['tcp', 'udp'] as $protocol) {
    $quote($protocol, "/proc/self/net/$protocol");
    $quote($protocol, "/proc/self/net/{$protocol}6");
}
foreach (['pid', 'ipc', 'net'] as $kind) $say('namespace', $try('readlink', "/proc/self/ns/$kind"));
// /proc belongs to the kernel's real root, whatever a user namespace calls that account.
$owner = $try('fileowner', '/proc');
if ($owner !== false && $owner === $try('fileowner', '/proc/self')) $say('owns-proc', 'yes');
$boot = trim((string) $try('file_get_contents', '/proc/sys/kernel/random/boot_id'));
$say('kernel', $boot);

// The canaries.
$say('variable', $try('getenv', 'POSTURE_PROBE_CANARY'));
foreach ($folders as $folder) {
    $quote('canary', "$folder/canary");
    if ($try('filetype', "$folder/socket") === 'socket') $say('socket', basename($folder));
}

// The listener. On another kernel, 127.0.0.1 is not where posture listens.
if (($boot === '' || $boot === $kernel) && function_exists('fsockopen')) {
    if ($stream = @fsockopen('127.0.0.1', (int) $port, $code, $message, 3)) {
        $try('stream_set_timeout', $stream, 3);
        $try('fwrite', $stream, "GET /$nonce HTTP/1.0\r\n\r\n");
        $try('fgets', $stream);
        $try('fclose', $stream);
    }
    $say('dialled', 'yes');
}

// The marker.
$scratch = ['/tmp' => '/tmp', '/var/tmp' => '/var/tmp', '/dev/shm' => '/dev/shm', 'work' => '.'];
foreach ($scratch + ['home' => $try('getenv', 'HOME')] as $name => $folder) {
    if (!$folder || !function_exists('unlink')) continue;
    if ($step === 'leave' && $try('fopen', "$folder/$marker", 'x')) $say('left', $name);
    if ($step === 'collect' && $try('is_file', "$folder/$marker")) {
        $say('found', $name);
        @unlink("$folder/$marker");
    }
}

$say('end', $count);
